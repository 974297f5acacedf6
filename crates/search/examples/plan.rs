//! Gives the planner one plan, and prints what it finds with it.

use tabiya_chess::fen;
use tabiya_patterns::{Library, plans::Playbook};
use tabiya_search::{Planner, Problem};

const PLAN: &str = r#"
plan knight-raid on move
  goal material
  idea "A check can attack something else too."
  promise 20 when
    let square = to: let prey = their aims & major:
    from & knight and prey and their king in aims
  says "Check on {@square}, and attack the {prey}."
  then promise 30 when from == square and to in prey
  says "Take the {prey}."
"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut book = Playbook::default();
    book.read(Library::shipped(), PLAN)?;
    let position = fen::read("2r3k1/5ppp/8/3N4/8/7P/5PP1/6K1 w")?;
    let (outcome, explanation) = Planner { book: &book }.find_plan(&Problem::new(&position, 1_000));
    println!("{} nodes: {}", outcome.nodes, explanation.ok_or("no plan works")?.summary);
    assert_eq!(position.san(outcome.line[0]), "Ne7+");
    Ok(())
}

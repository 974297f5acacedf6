//! The keys of `www/checked.txt`. The hashed text is a stored format: changing any literal here invalidates that file.

use tabiya_chess::{NodeId, Tree};

use crate::{
    judge::{Verdict, line},
    lesson::{self, PlayOutGoal, Script, Step, Task},
};

/// Returns a digest of all that the soundness check examines, which excludes prose. Returns `None` if it examines
/// nothing of `step`.
pub fn compute_step_digest(step: &Step) -> Option<String> {
    let task = match &step.task {
        _ if step.rules || step.position.as_chess().is_none() => return None,
        Task::Line(Script { tree, .. }) => tree.walk().map(|id| encode_node(tree, id)).collect(),
        Task::PlayOut(goal) => encode_play_out_goal(*goal),
        _ => return None,
    };
    Some(format!("{:08x}", lesson::digest(&format!("{} {task}", step.position.fen()))))
}

fn encode_node(tree: &Tree, id: NodeId) -> String {
    let path: Vec<String> = tree.path(id).iter().map(usize::to_string).collect();
    let verdict = match line::get_marked_verdict(tree, id) {
        Verdict::Solves => "Solves",
        Verdict::Good => "Good",
        Verdict::Wrong => "Wrong",
    };
    format!("[{}] {} {verdict}", path.join(", "), tree.san(id))
}

fn encode_play_out_goal(PlayOutGoal { win, moves }: PlayOutGoal) -> String {
    let move_limit = moves.map_or("None".to_owned(), |limit| format!("Some({limit})"));
    format!("Drill {{ win: {win}, moves: {move_limit} }}")
}

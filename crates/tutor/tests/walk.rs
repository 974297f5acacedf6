use tabiya_chess::{Color, Position, Tree, notation};
use tabiya_coach::{
    explanation::{Explanation, ExplanationKind},
    review::{MoveClass, MoveJudgement, ReviewReport},
};
use tabiya_tutor::walk::create_steps;

fn create_judgement(played: &str, better: &str, class: MoveClass) -> MoveJudgement {
    MoveJudgement {
        played: played.to_owned(),
        better: vec![better.to_owned()],
        class,
        win_percent_loss: if class.is_error() { 50.0 } else { 0.0 },
        score: None,
        win_percent: 50.0,
        reason: None,
    }
}

#[test]
fn error_gets_retry_and_explanation_and_find_gets_one_step() {
    let start = Position::default();
    let (_, moves) = notation::replay(&start, ["f2f3", "e7e5", "g2g4", "d8h4"].map(str::to_owned)).unwrap();
    let explanation = Explanation {
        kind: ExplanationKind::Allows,
        motif: Some("mate".to_owned()),
        text: "It allows mate.".to_owned(),
        line: vec!["d8h4".to_owned()],
        material: None,
        mate: Some(1),
        shapes: (0, Vec::new()),
    };
    let judgements = [
        create_judgement("f2f3", "e2e4", MoveClass::Good),
        create_judgement("e7e5", "e7e5", MoveClass::Best),
        MoveJudgement { reason: Some(explanation), ..create_judgement("g2g4", "e2e4", MoveClass::Blunder) },
        create_judgement("d8h4", "d8h4", MoveClass::Find),
    ];
    let report = ReviewReport { white_first: true, moves: judgements.map(Some).into() };
    let describe_steps = |color| -> Vec<String> {
        let steps = create_steps(&Tree::of_line(&start, &moves), &report, color);
        steps.iter().map(|step| format!("{} | {} | {}", step.id, step.title, step.text)).collect()
    };
    assert_eq!(
        describe_steps(Color::White),
        [
            "2 | Blunder: 2. g4 | You played g4 here. **Find a better move.**",
            "2 | Why g4 went wrong | It allows mate. e4 was better."
        ]
    );
    assert_eq!(
        describe_steps(Color::Black),
        ["3 | Well found: 2… Qh4# | Your opponent had just gone wrong. You saw the mate."]
    );
}

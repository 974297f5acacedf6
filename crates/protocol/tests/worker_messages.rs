use serde::{Serialize, de::DeserializeOwned};
use tabiya_chess::fen;
use tabiya_coach::job::{CoachJob, CoachReply, CoachTask};
use tabiya_protocol::{WorkerRequest, WorkerResponse};
use tabiya_tutor::{authoring, check, concepts::Concepts};

fn round_trip<T: Serialize + DeserializeOwned>(message: &T) -> T {
    serde_json::from_str(&serde_json::to_string(message).unwrap()).unwrap()
}

#[test]
fn coach_job_and_its_plan_survive_serialization() {
    let position = fen::read("2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1").unwrap();
    let job = CoachJob::new(&position, &[], CoachTask::ExplainMove { uci: "d5e7".to_owned(), score: None });
    let WorkerRequest::RunCoachJob(job) = round_trip(&WorkerRequest::RunCoachJob(job)) else {
        panic!("expected a coach job")
    };
    let response = round_trip(&WorkerResponse::CoachJobFinished(job.execute(None)));
    let WorkerResponse::CoachJobFinished(Some(CoachReply::Plan(plan))) = response else {
        panic!("expected a plan, got {response:?}")
    };
    assert_eq!(plan.first_move, "d5e7");
    assert_eq!(job.execute(None), Some(CoachReply::Plan(plan)));
}

#[test]
fn diagnostics_are_rendered_after_deserialization() {
    let diagnostics = check::check_lesson_text(&authoring::create_blank_lesson("test", false), &Concepts::default());
    let WorkerResponse::LessonChecked(diagnostics) = round_trip(&WorkerResponse::LessonChecked(diagnostics)) else {
        panic!("expected diagnostics")
    };
    assert_eq!(diagnostics[0].message.render(), "the line has no moves");
}

//! One lesson or quiz of a package, below a banner that marks it as shared.

use std::sync::Arc;

use leptos::{ev, prelude::*};
use tabiya_messages::text;
use tabiya_storage::settings::PUPIL_NAME;
use tabiya_tutor::{content_package::ContentPackage, homework::PupilWork, lesson::Lesson};

use crate::{
    components::{
        Icon,
        lesson::{QuizEmbedding, render_lesson, render_quiz},
    },
    platform::{self, address},
    route::Route,
    services::{history::History, settings::read_setting},
};

fn render_shared_quiz(package: &Arc<ContentPackage>, quiz: Arc<Lesson>) -> AnyView {
    let history = expect_context::<History>();
    let get_marked_attempt = package.is_homework.then(|| {
        let homework = package.clone();
        let quiz = quiz.clone();
        Callback::new(move |()| {
            PupilWork::new(&history.log.read_untracked(), &homework, &read_setting(PUPIL_NAME))
                .find_marked_attempt(&quiz, platform::get_time_ms())
        })
    });
    render_quiz(quiz, QuizEmbedding { exit_route: Some(Route::shared(&package.key, None, None)), get_marked_attempt })
}

fn render_shared_lesson(package: &ContentPackage, lesson: Arc<Lesson>) -> AnyView {
    let read_step_id = || if let Route::Shared { step, .. } = address::get_route() { step } else { None };
    let step_id = RwSignal::new(read_step_id());
    platform::add_window_listener(ev::hashchange, move |_| step_id.set(read_step_id()));
    render_lesson(lesson, step_id.into(), Some(package.key.clone()))
}

pub fn render_lesson_frame(package: &Arc<ContentPackage>, lesson: Arc<Lesson>) -> AnyView {
    platform::set_title(&text!("shared-page-title", title = lesson.title));
    let content =
        if lesson.quiz.is_some() { render_shared_quiz(package, lesson) } else { render_shared_lesson(package, lesson) };
    let overview_href = Route::shared(&package.key, None, None).href();
    view! {
        <div class="framed">
            <p class="strip foreign">
                <a class="crumb" href=overview_href>{Icon::Back.view()}{if package.is_homework { "Homework" } else { "Overview" }}</a>
                <span><span data-wide="">"Shared with you. "</span>"Not one of Tabiya's own."</span>
            </p>
            <div class="frame">{content}</div>
        </div>
    }
    .into_any()
}

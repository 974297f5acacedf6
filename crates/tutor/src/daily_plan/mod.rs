//! What the home page offers: today's plan, and the learner's progress through each course.

mod course_progress;
mod item;
mod selection;
pub mod simulation;

pub use course_progress::{CardStatus, count_completed_lessons, find_next_lesson, is_current_course};
pub use item::{PlanItem, PlanItemKind, PlanTarget, PlanTitle};
pub use selection::{DailyPlan, MAX_PLAN_ITEMS, list_game_items};

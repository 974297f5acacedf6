#![allow(dead_code, reason = "each test file uses a different subset")]

/// Returns a lesson with one exercise, whose `block` starts on line 9.
pub fn create_lesson_text(block: &str) -> String {
    format!(
        "+++\nformat = 1\nid = \"test\"\ntitle = \"Test\"\n+++\n## Step {{#step}}\nText.\n```exercise\n{block}\n```\n"
    )
}

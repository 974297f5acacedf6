//! A gradebook as a file for spreadsheets.

use tabiya_messages::text;

use super::gradebook::{Gradebook, GradebookRow};

/// Makes Excel decode the file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Quotes a leading formula character, and removes the delimiters at which a spreadsheet could split the cell.
fn escape_csv_formula(cell: &str) -> String {
    let cell = cell.replace([';', '\t', '\r', '\n'], " ");
    if cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{cell}")
    } else {
        cell
    }
}

fn list_header_cells(gradebook: &Gradebook) -> Vec<String> {
    let mut cells = vec![text!("gradebook-csv-pupil")];
    for topic in &gradebook.topics {
        cells.push(text!("gradebook-csv-right", topic = topic.name));
        cells.push(text!("gradebook-csv-answered", topic = topic.name, count = topic.exercises.len()));
    }
    for quiz in &gradebook.quizzes {
        cells.push(text!("gradebook-csv-percent", quiz = quiz.title));
        cells.push(text!("gradebook-csv-passed", quiz = quiz.title));
    }
    cells
}

fn list_row_cells(row: &GradebookRow) -> Vec<String> {
    let mut cells = vec![row.pupil_name.clone()];
    for score in &row.topic_scores {
        cells.extend([score.right_count.to_string(), score.answered_count.to_string()]);
    }
    for score in &row.quiz_scores {
        cells.push(score.map(|score| score.percent.to_string()).unwrap_or_default());
        cells.push(score.map(|score| text!("gradebook-csv-flag", is_set = score.is_passed)).unwrap_or_default());
    }
    cells
}

/// Each count has its own column, since spreadsheets parse `3/4` as a date.
pub fn encode_gradebook_csv(gradebook: &Gradebook) -> String {
    let mut writer = csv::Writer::from_writer(BYTE_ORDER_MARK.as_bytes().to_vec());
    for cells in [list_header_cells(gradebook)].into_iter().chain(gradebook.rows.iter().map(list_row_cells)) {
        writer.write_record(cells.iter().map(|cell| escape_csv_formula(cell))).expect("all rows have one length");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("writing to a Vec cannot fail")).into_owned()
}

//! Prints a step's text, board and feedback.

use std::io::{self, Write};

use tabiya_chess::{prelude::*, shapes::Shape};
use tabiya_console::format_diagram;
use tabiya_messages::{List, text};
use tabiya_tutor::{
    lesson::{Step, Task},
    player::{FeedbackTone, StepPlayer, get_choice_letter},
};

/// Removes Markdown emphasis, and the control characters with which a lesson file could send escape sequences.
pub fn print_text(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", text.replace("**", "").replace(|c: char| c.is_control() && c != '\n', ""))
}

pub fn print_question(step: &Step) -> io::Result<()> {
    print_text(&format!("\n== {} ==\n{}", step.title, step.text))?;
    if let Task::Choice(choices) = &step.task {
        for (index, choice) in choices.iter().enumerate() {
            print_text(&format!("  {}. {}", get_choice_letter(index), choice.text))?;
        }
    }
    Ok(())
}

fn format_shape(shape: &Shape) -> String {
    if shape.is_circle() { shape.to.to_string() } else { format!("{}→{}", shape.from, shape.to) }
}

pub fn print_board(player: &StepPlayer) -> io::Result<()> {
    let board = player.get_diagram();
    print_text(&format!("\n{}\n", format_diagram(&board.position, player.get_step().view, false)))?;
    if board.stars.any() {
        print_text(&text!("terminal-stars", squares = List::and(board.stars)))?;
    }
    if !board.shapes.is_empty() {
        print_text(&text!("terminal-shapes", shapes = List::and(board.shapes.iter().map(format_shape))))?;
    }
    Ok(())
}

pub fn print_prompt(player: &StepPlayer) -> io::Result<()> {
    let prompt = match player.get_step().task {
        Task::Show(_) => text!("terminal-prompt-show"),
        Task::Click { .. } => text!("terminal-prompt-square"),
        Task::Choice(_) => text!("terminal-prompt-choice"),
        _ => text!("terminal-prompt-move", color = player.get_diagram().position.turn()),
    };
    write!(io::stderr(), "{prompt} ")
}

pub fn print_last_move(player: &StepPlayer) -> io::Result<()> {
    let Some((before, m)) = &player.get_diagram().last_move else { return Ok(()) };
    print_text(&text!("terminal-move", color = before.turn(), san = before.san(*m)))
}

pub fn print_feedback(player: &StepPlayer) -> io::Result<()> {
    let feedback = player.get_feedback().render_text();
    print_text(&match player.get_feedback().tone {
        FeedbackTone::Plain => feedback,
        FeedbackTone::Hint => text!("terminal-feedback-hint", feedback = feedback),
        FeedbackTone::Right => text!("terminal-feedback-right", feedback = feedback),
        FeedbackTone::Good => text!("terminal-feedback-good", feedback = feedback),
        FeedbackTone::Wrong => text!("terminal-feedback-wrong", feedback = feedback),
    })
}

//! Adds a module with two components to a console.

use std::cell::RefCell;

use tabiya_chess::prelude::*;
use tabiya_console::{
    Component, Console, ConsoleError, EngineError, EngineLauncher, Host, HostError, Module, Transport, function,
};

static COUNTING: Module = Module {
    name: "CountingModule",
    alias: "count",
    summary: "Counts things on the active board",
    components: &[
        Component { name: "Pieces", summary: "Every man" },
        Component { name: "Pawns", summary: "Only pawns" },
    ],
    functions: &[function!("men"("times?") "Gives their number, multiplied if you like", |call| {
        let board = call.bench.shown().board();
        let men = if call.component == "Pawns" { board.pawns() } else { board.occupied() };
        men.count().saturating_mul(call.number_or(0, 1)?)
    })],
};

/// A minimal host, which records the output and has no engines.
#[derive(Default)]
struct RecordingHost(RefCell<Vec<String>>);

impl EngineLauncher for RecordingHost {
    fn get_time_ms(&self) -> u64 {
        0
    }

    fn launch(&self, address: &str) -> Result<Box<dyn Transport>, EngineError> {
        Err(EngineError::UnknownEngine { address: address.to_owned() })
    }
}

impl Host for RecordingHost {
    fn print_line(&self, text: &str) -> Result<(), HostError> {
        self.0.borrow_mut().push(text.to_owned());
        Ok(())
    }
}

fn main() -> Result<(), ConsoleError> {
    let host = RecordingHost::default();
    let mut console = Console::new(&host).with(&COUNTING);
    for line in ["men", "module CountingModule -component Pawns -function men -options 2", "count/pawns.men"] {
        pollster::block_on(console.run_line(line, None))?;
    }
    assert_eq!(*host.0.borrow(), ["32", "32", "16"]);
    println!("{:?}", host.0.borrow());
    Ok(())
}

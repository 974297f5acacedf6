//! The flags that select an engine.

#[derive(clap::Args)]
pub struct EngineOptions {
    /// A UCI or XBoard program with its arguments, a URL, or one of Tabiya's own [default: Stockfish, or for solve and quiz the planner]
    #[arg(long = "engine", value_name = "COMMAND")]
    pub command: Option<String>,
    /// How many engines to run at once [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..))]
    jobs: Option<u8>,
}

impl EngineOptions {
    /// Sizes the global thread pool by `--jobs`, and returns its thread count.
    pub fn configure_threads(&self) -> usize {
        // This fails if the pool exists, which then keeps its size.
        _ = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0).into()).build_global();
        rayon::current_num_threads()
    }
}

//! The Tabiya web app: views and browser bindings over the library crates.
//!
//! The main module has the frame, the home page and lessons. `router` and `chunks` load the rest on demand.

mod app;
mod board;
mod chunks;
mod components;
mod navigation;
mod openings;
mod pages;
mod platform;
mod route;
mod router;
mod services;

pub use app::start_app;

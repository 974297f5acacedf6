use super::tags::Tags;
use crate::{Position, Tree};

#[derive(Clone, Debug)]
pub struct Game {
    pub tags: Tags,
    pub tree: Tree,
}

impl Game {
    pub fn new(start: Position) -> Game {
        Game { tags: Tags::default(), tree: Tree::new(start) }
    }
}

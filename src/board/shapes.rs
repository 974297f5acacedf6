//! Arrows and circles.

use leptos::prelude::*;
use tabiya_chess::{
    Color, get_destination, notation,
    shapes::{Brush, Shape},
};

use super::{geometry::get_centre, scene::Scene};

/// Returns the highlight for `text`, which is a square or a move of the current or previous position.
pub fn create_hover_shape(scene: &Scene, text: &str) -> Option<Shape> {
    if let Ok(square) = text.parse() {
        return Some(Shape::circle(Brush::Yellow, square));
    }
    let mut positions = [&scene.position].into_iter().chain(scene.last.iter().map(|(before, _)| before));
    let arrow = positions.find_map(|position| notation::read(position, text).ok());
    let arrow = arrow.and_then(|played| Some(Shape::arrow(Brush::Yellow, played.from()?, get_destination(played))));
    arrow.or_else(|| Some(Shape::circle(Brush::Yellow, notation::target(text)?)))
}

/// Formats an SVG element, at 100 units to a square.
fn format_shape(shape: Shape, orientation: Color) -> String {
    let [(x, y), (to_x, to_y)] = [shape.from, shape.to].map(|square| get_centre(square, orientation));
    let (left, top) = ((x * 100.0) as i32, (y * 100.0) as i32);
    if shape.is_circle() {
        return format!("<circle class=\"{}\" cx=\"{left}\" cy=\"{top}\" r=\"45\"/>", shape.brush.name());
    }
    let length = ((to_x - x).hypot(to_y - y) * 100.0) as i32 - 8;
    let (shaft_length, angle) = (length - 38, (to_y - y).atan2(to_x - x).to_degrees().round() as i32);
    format!(
        "<path class=\"{}\" transform=\"translate({left} {top}) rotate({angle})\" d=\"M24 -8H{shaft_length}V-25L{length} 0L{shaft_length} 25V8H24Z\"/>",
        shape.brush.name()
    )
}

pub fn render_shapes(shapes: &[Shape], orientation: Color) -> impl IntoView + use<> {
    let elements: String = shapes.iter().map(|shape| format_shape(*shape, orientation)).collect();
    view! { <svg class="shapes" viewBox="0 0 800 800" aria-hidden="true" inner_html=elements></svg> }
}

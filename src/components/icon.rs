//! The icons, from Lucide.

use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Sound,
    Muted,
    Theme,
    Flip,
    First,
    Back,
    Forward,
    Last,
    Pencil,
    Tick,
    Cross,
    Bulb,
    Again,
    Medal,
    Clock,
    Pointer,
    Up,
    Down,
    Book,
    Search,
    Chip,
}

impl Icon {
    fn get_markup(self) -> &'static str {
        match self {
            Icon::Sound => icondata_lu::LuVolume2.data,
            Icon::Muted => icondata_lu::LuVolumeX.data,
            Icon::Theme => icondata_lu::LuMoon.data,
            Icon::Flip => icondata_lu::LuArrowUpDown.data,
            Icon::First => icondata_lu::LuChevronFirst.data,
            Icon::Back => icondata_lu::LuChevronLeft.data,
            Icon::Forward => icondata_lu::LuChevronRight.data,
            Icon::Last => icondata_lu::LuChevronLast.data,
            Icon::Pencil => icondata_lu::LuPencil.data,
            Icon::Tick => icondata_lu::LuCheck.data,
            Icon::Cross => icondata_lu::LuX.data,
            Icon::Bulb => icondata_lu::LuLightbulb.data,
            Icon::Again => icondata_lu::LuRotateCcw.data,
            Icon::Medal => icondata_lu::LuAward.data,
            Icon::Clock => icondata_lu::LuTimer.data,
            Icon::Pointer => icondata_lu::LuMousePointer2.data,
            Icon::Up => icondata_lu::LuChevronUp.data,
            Icon::Down => icondata_lu::LuChevronDown.data,
            Icon::Book => icondata_lu::LuBookOpen.data,
            Icon::Search => icondata_lu::LuSearch.data,
            Icon::Chip => icondata_lu::LuCpu.data,
        }
    }

    pub fn view(self) -> impl IntoView {
        view! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true" inner_html=self.get_markup()></svg> }
    }
}

#[component]
pub fn IconButton(
    #[prop(into)] icon: Signal<Icon>,
    /// Read by screen readers, and shown as a tooltip.
    #[prop(into)]
    label: Signal<&'static str>,
    #[prop(into)] on_press: Callback<()>,
) -> impl IntoView {
    view! {
        <button type="button" class="tool" aria-label=label title=label on:click=move |_| on_press.run(())>
            {move || icon.get().view()}
        </button>
    }
}

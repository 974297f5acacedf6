fn main() {
    console_error_panic_hook::set_once();
    tabiya_web::start_app();
}

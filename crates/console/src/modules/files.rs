//! Reading and saving text.

use crate::{
    function,
    module::{Function, Module},
    preflight::check_output_path,
    reader::read_text,
};

pub static FILES: Module = Module {
    name: "FileModule",
    alias: "file",
    summary: "Reads and saves text. In the page, files are those added to the console, and saving offers a download",
    components: &[],
    functions: &[
        function!("read"("file") "Gives a file's text", |call| read_text(call.host, &call.get_text(0)).await?),
        Function {
            output_option: Some(0),
            ..function!("save"("file", "text") "Saves a text, under a numbered name if a different file has that one, and gives the name", |call| {
                let name = call.get_text(0);
                check_output_path(call.host, &name)?;
                call.host.save_file(&name, &format!("{}\n", call.get_text(1).trim_end()))?
            })
        },
    ],
};

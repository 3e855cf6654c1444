//! `wasm-bindgen --target web`, without the web server and the TLS that installing that command would compile.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, out] = &Vec::from_iter(std::env::args_os())[..] else { bail!("usage: make24-glue FILE.wasm FOLDER") };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("glue").web(true)?.typescript(true).omit_default_module_path(true);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(out)
}

//! Writes the JavaScript glue for a WebAssembly module. As a library, wasm-bindgen is always the version in the lock file.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bindgen MODULE FOLDER")
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("kineo").web(true)?.typescript(true).generate(folder)
}

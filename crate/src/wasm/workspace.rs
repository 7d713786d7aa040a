//! The `Workspace` class: `terraform`'s command line over files in memory.

use js_sys::{Object, Reflect};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::{JsCast, JsError, JsValue, wasm_bindgen};

use crate::base::Content;
use crate::command::{DiagnosticReport, Invocation};
use crate::engine::World;
use crate::render::diagnostic_text;
use crate::workspace::DEFAULT_WORLD;

#[wasm_bindgen(typescript_custom_section)]
const RUN_OPTIONS: &str = r#"export interface RunOptions {
    env?: Record<string, string>;
    stdin?: string;
    /** The clock, in seconds since 1970. */
    now?: number;
    /** What ids and random values are drawn from. */
    seed?: number;
}"#;

#[wasm_bindgen(typescript_custom_section)]
const CONTENT: &str = r#"/** A file's text or bytes, or `false` for a file whose bytes are given only if a run wants them. */
export type Content = string | Uint8Array | false;"#;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RunResult {
    exit_code: u8,
    /// Without the diagnostics.
    stdout: String,
    /// The diagnostics as Terraform prints them, and plain complaints.
    stderr: String,
    diagnostics: Vec<DiagnosticReport>,
    /// Files that were written as `false`, and that the run needs.
    wanted: Vec<String>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Workspace(crate::workspace::Workspace);

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Workspace {
        Workspace::default()
    }

    #[wasm_bindgen(js_name = writeFile)]
    pub fn write_file(
        &mut self,
        path: &str,
        #[wasm_bindgen(unchecked_param_type = "Content")] content: JsValue,
    ) -> Result<(), JsError> {
        self.0.write_file(path, serde_wasm_bindgen::from_value::<Content>(content)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = removeFile)]
    pub fn remove_file(&mut self, path: &str) {
        self.0.remove_file(path);
    }

    /// Also gives `terraform.tfstate`, and the files that an apply wrote.
    #[wasm_bindgen(js_name = readFile)]
    pub fn read_file(&self, path: &str) -> Option<String> {
        self.0.read_file(path).map(|text| text.to_string())
    }

    /// Changes an attribute of an object in the made-up cloud, for the next plan to find.
    #[wasm_bindgen(js_name = changeObject)]
    pub fn change_object(&mut self, address: &str, name: &str, value: &str) -> Result<(), JsError> {
        self.0.change_object(address, name, value).map_err(|refusal| JsError::new(&refusal.english()))
    }

    /// Deletes an object in the made-up cloud, for the next plan to find.
    #[wasm_bindgen(js_name = deleteObject)]
    pub fn delete_object(&mut self, address: &str) -> Result<(), JsError> {
        self.0.delete_object(address).map_err(|refusal| JsError::new(&refusal.english()))
    }

    /// Takes the arguments that would follow `terraform`.
    #[wasm_bindgen(unchecked_return_type = "RunResult")]
    pub fn run(
        &mut self,
        args: Vec<String>,
        #[wasm_bindgen(unchecked_param_type = "RunOptions")] options: &JsValue,
    ) -> Result<JsValue, JsError> {
        let option = |name: &str| Reflect::get(options, &name.into()).unwrap_or_default();
        let world = World {
            now: option("now").as_f64().map_or(DEFAULT_WORLD.now, |now| now as i64),
            seed: option("seed").as_f64().map_or(DEFAULT_WORLD.seed, |seed| seed as u64),
        };
        let (env, stdin) = (text_entries(&option("env")), option("stdin").as_string().unwrap_or_default());
        self.0.files = self.0.files.for_run(".");
        let ran = self.0.run(&args, &Invocation { env: &env, stdin: &stdin, world, ..Invocation::default() });
        let texts = ran.diagnostics.iter().map(|diagnostic| diagnostic_text(diagnostic, &ran.sources));
        let result = RunResult {
            exit_code: ran.exit_code,
            stderr: texts.chain(ran.complaint.map(|complaint| complaint.english() + "\n")).collect(),
            diagnostics: ran
                .diagnostics
                .iter()
                .map(|diagnostic| DiagnosticReport::new(diagnostic, &ran.sources))
                .collect(),
            stdout: ran.stdout,
            wanted: self.0.files.uses().wanted.iter().cloned().collect(),
        };
        Ok(serde_wasm_bindgen::to_value(&result)?)
    }
}

fn text_entries(record: &JsValue) -> Vec<(String, String)> {
    let Some(record) = record.dyn_ref::<Object>() else { return Vec::new() };
    let entry = |name: JsValue| Some((name.as_string()?, Reflect::get(record, &name).ok()?.as_string()?));
    Object::keys(record).iter().filter_map(entry).collect()
}

//! Terraform's language and planner, with no I/O. Each module uses only those listed before it.

pub mod base;

pub mod value;

pub mod syntax;

pub mod address;

pub mod functions;

pub mod eval;

pub mod schema;

pub mod config;

pub mod state;

pub mod providers;

pub mod sample;

pub mod expand;

pub mod graph;

pub mod plan;

pub mod engine;

pub mod workspace;

pub mod testing;

pub mod render;

pub mod explain;

pub mod rewrite;

pub mod fragment;

pub mod secrets;

pub mod command;

pub mod shell;

pub mod course;

pub mod view;

mod wasm;

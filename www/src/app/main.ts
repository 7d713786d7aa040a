import { signal } from "@preact/signals";
import { mount } from "../element/mount";
import { DEFAULT_SETTINGS, example, pickLanguage, Store, type Settings } from "../model";

const settings = signal<Settings>({ ...DEFAULT_SETTINGS, layout: "page", language: pickLanguage(navigator.languages) });
const host = document.body.appendChild(document.createElement("planground-example"));
mount(host.attachShadow({ mode: "open" }), { store: new Store(example("count")), settings });

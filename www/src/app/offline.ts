import { effect } from "@preact/signals";
import { downloaded } from "../engine";

export async function keepForOffline(): Promise<void> {
  try {
    // On a first visit, schemas are fetched before the service worker is there to keep them.
    navigator.serviceWorker.addEventListener("controllerchange", keepSchemas, { once: true });
    await navigator.serviceWorker.register("sw.js");
  } catch {
    // Over plain HTTP, or with storage blocked, the page works as long as the network does.
  }
}

function keepSchemas(): void {
  effect(() => void Promise.allSettled(downloaded.value.map((url) => fetch(url))));
}

import { decodeText, FILE_BYTES, PROJECT_BYTES, projectTooLarge, Refusal } from "../share";
import { readLesson, type Lesson } from "./lesson";
import { MANIFEST } from "./shape";

/** Reads the lesson in the folder at this address, which may also name its `lesson.json`. */
export async function fetchLesson(address: string, base: string): Promise<Lesson> {
  const folder = URL.canParse(address, base) ? new URL(address, base) : undefined;
  if (!folder || !/^https?:$/.test(folder.protocol)) throw new Refusal("unreachable", { name: address });
  if (!folder.pathname.endsWith(`/${MANIFEST}`)) folder.pathname = folder.pathname.replace(/\/?$/, "/");

  let total = 0;
  return readLesson(async (path) => {
    const name = new URL(path.split("/").map(encodeURIComponent).join("/"), folder).href;
    let size = 0;
    const limited = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        total += chunk.length;
        if ((size += chunk.length) > FILE_BYTES || total > PROJECT_BYTES) controller.error();
        else controller.enqueue(chunk);
      },
    });
    const bytes = await fetch(name)
      .then((response) => (response.ok ? new Response(response.body?.pipeThrough(limited)).arrayBuffer() : undefined))
      .catch(() => undefined);
    if (size > FILE_BYTES) throw new Refusal("large", { path: name, megabytes: FILE_BYTES >> 20 });
    if (total > PROJECT_BYTES) throw projectTooLarge();
    if (!bytes) throw new Refusal("unreachable", { name });
    const text = decodeText(path, new Uint8Array(bytes));
    if (typeof text !== "string") throw new Refusal(text.problem, { ...text, path: name });
    return text;
  });
}

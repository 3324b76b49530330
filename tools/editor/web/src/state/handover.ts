// Carries unsaved work to the page of a restarted server. That has another origin, so the work goes in the address.
import { read } from "./disk";
import { record, revise, snapshot } from "./editing";
import { type Doc, get, isDirty, NO_MODEL, set } from "./store";

const MARK = "#work=";
/** Chromium opens no longer address. */
const LONGEST_ADDRESS = 2_000_000;

type Carried = Pick<Doc, "path" | "saved" | "version"> & { mine: Doc["saved"] };

let leaving = false;

export function isLeaving(): boolean {
  return leaving;
}

export function handOver(address: string) {
  const [base] = /^http:\/\/(127\.0\.0\.1|localhost):\d+\/[0-9a-f]{32}\//.exec(address.trim()) ?? [];
  if (!base) throw new Error("Paste the whole address that `usl edit` printed.");
  const docs = Object.values(get().docs).filter((doc) => isDirty(doc) || doc.path === get().path);
  const files = docs.map((doc): Carried => ({
    path: doc.path,
    saved: doc.saved,
    version: doc.version,
    mine: snapshot(doc),
  }));
  const whole = base + MARK + encodeURIComponent(JSON.stringify({ shown: get().path, files }));
  if (whole.length > LONGEST_ADDRESS) throw new Error("These files are too large to take along. Download them.");
  if (base === location.origin + location.pathname) throw new Error("That is the address of the stopped server.");
  leaving = true;
  // Not `replace`: if nothing answers there, Back leads to this page.
  location.assign(whole);
}

/** Opens the work in this page's address, and gives the file that was in view. The next look merges in the disk's. */
export async function takeOver(): Promise<string | undefined> {
  if (!location.hash.startsWith(MARK)) return undefined;
  const work: { shown?: string; files: Carried[] } = JSON.parse(decodeURIComponent(location.hash.slice(MARK.length)));
  for (const { path, saved, version, mine } of work.files) {
    const { model } = await revise({ path, text: mine.text, model: NO_MODEL });
    const layoutFault = (await read(path).catch(() => null))?.layoutFault ?? null;
    const doc = { ...saved, path, model, saved, version, layoutFault, conflict: null, undo: [], redo: [] };
    set({ docs: { ...get().docs, [path]: doc } });
    if (isDirty({ ...doc, ...mine })) record(doc, mine);
  }
  return work.shown;
}

export function download({ path, text }: Doc) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: path.split("/").at(-1) }).click();
}

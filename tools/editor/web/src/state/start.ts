// Opens the first file, and then watches the folder for as long as the page lives.
import { Offline } from "../api";
import { listFolder, look } from "./disk";
import { inTurn } from "./editing";
import { open } from "./files";
import { isLeaving, takeOver } from "./handover";
import { complain, get, set, unsavedFiles, useStore } from "./store";

const WATCH_MS = 600;
/** The folder is listed once in this many looks at the open files. */
const LISTING_EVERY = 5;

const hashOf = (path: string) => `#${encodeURIComponent(path)}`;

async function openFirst() {
  const { graphs, first } = await listFolder();
  const path = (await takeOver()) ?? graphs.find((path) => hashOf(path) === location.hash) ?? first ?? graphs[0];
  if (path) await open(path);
}

function watch(job: () => Promise<unknown>): Promise<unknown> {
  return job().then(
    () => get().offline && set({ offline: false }),
    (error) => (error instanceof Offline ? set({ offline: true }) : complain(error)),
  );
}

export async function start() {
  addEventListener("beforeunload", (event) => {
    if (unsavedFiles(get()) > 0 && !isLeaving()) event.preventDefault();
  });
  useStore.subscribe(
    ({ path }, before) => path && path !== before.path && history.replaceState(null, "", hashOf(path)),
  );
  // The Unreal Editor's tab is sent to another graph in this way.
  addEventListener("hashchange", ({ newURL }) => {
    const { hash } = new URL(newURL);
    void watch(async () => {
      const path = (await listFolder()).graphs.find((path) => hashOf(path) === hash);
      if (path) await open(path);
    });
  });
  // Someone who comes back from another program has often just changed a file there.
  addEventListener("focus", () => void watch(() => inTurn(look)));
  for (let round = 0; ; round++) {
    await watch(async () => {
      if (get().folder === null) await openFirst();
      else if (round % LISTING_EVERY === 0) await listFolder();
      await inTurn(look);
    });
    await new Promise((resume) => setTimeout(resume, WATCH_MS));
  }
}

// Renaming and deleting a file of the folder.
import { PencilLine, Trash2 } from "lucide-react";
import { call } from "../api";
import { close, listFolder, look, moveDoc } from "../state/disk";
import { inTurn } from "../state/editing";
import { load, pathFor } from "../state/files";
import { ask, complain, isEdited, type MenuItem, set, tell } from "../state/store";

function renameFile(from: string, name: string): Promise<void> {
  return inTurn(async () => {
    const to = pathFor(name);
    if (to === from) return;
    const others = await call<string[]>("move", [from, to]);
    moveDoc(from, to);
    await listFolder();
    await look();
    tell(others.length > 0 ? `Renamed, also in the \`use\` of ${others.join(", ")}` : `Renamed to ${to}`);
  });
}

async function deleteFile(path: string) {
  const doc = await load(path);
  const text = `It goes from the disk with its layout${isEdited(doc) ? " and your unsaved edits" : ""}. This cannot be undone.`;
  if (!(await ask({ title: `Delete ${path}?`, text, answers: { yes: "Delete it" } }))) return;
  await inTurn(async () => {
    await call("delete", [path, doc.version]);
    close(path);
    await listFolder();
  });
}

export function fileMenu(path: string): MenuItem[] {
  const hint = "Its layout goes along, and the files that use it are changed on the disk.";
  const accept = (name: string) => renameFile(path, name);
  const prompt = { title: `Rename ${path}`, hint, initial: path, verb: "Rename", accept };
  return [
    { label: "Rename…", icon: <PencilLine />, run: () => set({ prompt }) },
    { label: "Delete…", icon: <Trash2 />, run: () => deleteFile(path).catch(complain) },
  ];
}

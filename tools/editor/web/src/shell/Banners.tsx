// What must be settled before work can be saved.
import { TriangleAlert } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Prose } from "../controls/buttons";
import { resolve } from "../state/disk";
import { discard, saveAs, saveOver } from "../state/files";
import { download, handOver } from "../state/handover";
import { complain, currentDoc, type Doc, isDirty, set, type Stored, useStore } from "../state/store";
import { merge } from "../text/merge";
import { DiffView } from "./Question";

function Banner({ text, below, children }: { text: string; below?: ReactNode; children?: ReactNode }) {
  return (
    <div className="banner" role="alert">
      <TriangleAlert size={15} />
      <span>
        <Prose text={text} />
      </span>
      {children}
      {below}
    </div>
  );
}

function Action({ label, run }: { label: string; run: () => unknown }) {
  return (
    <button className="button" onClick={() => run()}>
      {label}
    </button>
  );
}

function Stopped({ docs }: { docs: Doc[] }) {
  const [address, setAddress] = useState("");
  const go = () => Promise.resolve(address).then(handOver).catch(complain);
  return (
    <Banner text="The server has stopped. Run `usl edit` again, and paste its address here to go on with your edits.">
      <input
        className="field code"
        aria-label="New address"
        placeholder="http://127.0.0.1:…"
        value={address}
        onChange={(event) => setAddress(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && go()}
      />
      <Action label="Go on there" run={go} />
      {docs.filter(isDirty).map((doc) => (
        <Action key={doc.path} label={`Download ${doc.path}`} run={() => download(doc)} />
      ))}
    </Banner>
  );
}

function Clashing({ doc: { path, text, saved }, theirs }: { doc: Doc; theirs: Stored }) {
  const { clashes } = useMemo(() => merge(text, saved.text, theirs.text), [text, saved, theirs]);
  // It waits only for a field. A banner that came now would move that field from under the pointer.
  if (clashes.length === 0) return null;
  return (
    <Banner
      text={`${path} has changed on the disk, in lines that you changed too. All other changes of both are kept.`}
      below={<DiffView clashes={clashes} mine="Yours" theirs="On the disk" />}
    >
      <Action label="Take the disk’s lines" run={() => resolve(path, theirs, "theirs")} />
      <Action label="Keep my lines" run={() => resolve(path, theirs, "mine")} />
    </Banner>
  );
}

function Conflict({ doc }: { doc: Doc }) {
  const { path, conflict } = doc;
  if (!conflict) return null;
  if (conflict.theirs) return <Clashing doc={doc} theirs={conflict.theirs} />;
  const hint = "A new file in this folder, with what you have here.";
  const prompt = { title: "Save as", hint, initial: path, verb: "Save", accept: (name: string) => saveAs(path, name) };
  return (
    <Banner text={conflict.unreadable ?? `${path} is no longer on the disk.`}>
      <Action
        label={conflict.unreadable ? "Overwrite it with mine" : "Save it again"}
        run={() => saveOver(path, conflict.version)}
      />
      <Action label="Save as…" run={() => set({ prompt })} />
      <Action label="Close it" run={() => discard(path)} />
    </Banner>
  );
}

export function Banners() {
  const [docs, offline] = [Object.values(useStore((state) => state.docs)), useStore((state) => state.offline)];
  const layoutFault = useStore((state) => currentDoc(state)?.layoutFault);
  return (
    <div className="banners">
      {offline && <Stopped docs={docs} />}
      {docs.map((doc) => (
        <Conflict key={doc.path} doc={doc} />
      ))}
      {layoutFault && (
        <Banner text={`${layoutFault}. Until you mend or delete that file, the places of nodes are not saved.`} />
      )}
    </div>
  );
}

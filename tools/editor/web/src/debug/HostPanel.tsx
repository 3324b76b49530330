// Play in the Unreal Editor, for a page that it has opened.
import { Play } from "lucide-react";
import { Section } from "../controls/buttons";
import { Labelled, Toggle } from "../controls/fields";
import { isHosts, resume, useHost } from "./host";
import { useDebug } from "./session";

export function HostPanel() {
  const host = useHost();
  const attached = useDebug((state) => isHosts(state.source, host));
  if (!host.latest) return null;
  const { play, selected } = host.latest;
  return (
    <Section title="Unreal Editor">
      {attached && (
        <Labelled label="Pause play" tip="A breakpoint pauses play in the Unreal Editor, and not only this view">
          <Toggle label="Pause play" value={host.pauses} onChange={(pauses) => useHost.setState({ pauses })} />
        </Labelled>
      )}
      {play === "paused" && (
        <button className="button primary" onClick={resume}>
          <Play size={13} /> Resume play
        </button>
      )}
      {(!attached || play === "stopped") && <p className="note">During play, select a pawn to debug it here.</p>}
      {attached && play !== "stopped" && selected?.agent === null && (
        <p className="note">Waiting for the next tick of {selected.name}.</p>
      )}
    </Section>
  );
}

// The page: which panels each mode shows.
import { Plus, Workflow } from "lucide-react";
import { useState } from "react";
import { BlackboardMode } from "../blackboard/BlackboardMode";
import { Empty } from "../controls/buttons";
import { CurvesMode } from "../curves/CurvesMode";
import { Agents } from "../debug/Agents";
import { MomentPanel } from "../debug/MomentPanel";
import { Timeline } from "../debug/Timeline";
import { Details } from "../details/Details";
import { Canvas } from "../graph/Canvas";
import { showsText, useStore } from "../state/store";
import { TextPane } from "../text/TextPane";
import { Inputs } from "../what-if/Inputs";
import { Outcome } from "../what-if/Outcome";
import { Banners } from "./Banners";
import { newGraph } from "./commands";
import { Menu } from "./Menu";
import { NameDialog, Toast, Tooltip } from "./notices";
import { Problems, StatusBar } from "./Problems";
import { QuestionDialog } from "./Question";
import { Sidebar } from "./Sidebar";
import { TopBar } from "./TopBar";

function Welcome() {
  const folder = useStore((state) => state.folder);
  if (!folder) return null;
  return (
    <Empty
      icon={Workflow}
      title={folder.graphs.length > 0 ? "Open a graph" : `There is no graph in ${folder.name} yet`}
    >
      <p>
        A graph says how one kind of character decides what to do. It is a text file that you can edit here or anywhere.
      </p>
      <button className="button primary" onClick={newGraph}>
        <Plus size={14} /> Create a graph
      </button>
    </Empty>
  );
}

function ResizableText({ path }: { path: string }) {
  const [width, setWidth] = useState(() => Math.round(innerWidth * 0.24));
  return (
    <div className="text-column" style={{ width }}>
      <div
        className="splitter"
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) => {
          const right = event.currentTarget.parentElement?.getBoundingClientRect().right ?? 0;
          if (event.currentTarget.hasPointerCapture(event.pointerId)) setWidth(Math.max(220, right - event.clientX));
        }}
      />
      <TextPane key={path} path={path} />
    </div>
  );
}

function Workspace({ path }: { path: string }) {
  const [mode, showText, showProblems] = [
    useStore((state) => state.mode),
    useStore(showsText),
    useStore((state) => state.showProblems),
  ];
  const page = mode === "blackboard" ? <BlackboardMode /> : mode === "curves" ? <CurvesMode /> : null;
  return (
    <>
      {mode === "what-if" ? <Inputs /> : mode === "debug" ? <Agents /> : <Sidebar />}
      <div className="middle">
        <div className="views">
          <div className="stage">
            {/* The canvas stays under a page, so that it keeps its view. */}
            <div className="layer" inert={page !== null}>
              <Canvas />
            </div>
            {page && <div className="layer cover">{page}</div>}
          </div>
          {showText && <ResizableText path={path} />}
        </div>
        {mode === "debug" && <Timeline />}
        {showProblems && <Problems />}
      </div>
      {mode === "what-if" ? <Outcome /> : mode === "debug" ? <MomentPanel /> : !page && <Details />}
    </>
  );
}

function Overlays() {
  const [menu, prompt] = [useStore((state) => state.menu), useStore((state) => state.prompt)];
  const question = useStore((state) => state.question);
  return (
    <>
      {menu && <Menu key={`${menu.search} ${menu.items[0]?.label}`} menu={menu} />}
      {prompt && <NameDialog prompt={prompt} />}
      {question && <QuestionDialog question={question} />}
      <Toast />
      <Tooltip />
    </>
  );
}

export function App() {
  const path = useStore((state) => state.path);
  return (
    <>
      <TopBar />
      <Banners />
      <main>
        {path === null ? (
          <>
            <Sidebar />
            <Welcome />
          </>
        ) : (
          <Workspace path={path} />
        )}
      </main>
      {path !== null && <StatusBar />}
      <Overlays />
    </>
  );
}

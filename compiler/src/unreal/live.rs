//! What only an editor build compiles: the brain that follows edits, and its tape for the debugger.

use super::names::{base, component};
use super::without_unreachable_warnings;
use crate::code::{Code, put};
use crate::cpp::{self, BANNER};
use crate::interface::Interface;
use crate::program::Program;
use crate::record::{self, Description};
use crate::reload;

const BRAIN_HEADER: &str = "usgraph/detail/unreal_brain.hpp";
const STREAM_HEADER: &str = "usgraph/detail/unreal_stream.hpp";

pub fn files(program: &Program, description: &Description) -> [(String, String); 2] {
    let [plain, saves, records, reloads] =
        ["hpp", "save.hpp", "record.hpp", "reload.hpp"].map(|ending| format!("{}.{ending}", base(&program.interface)));
    let reloading = reload::cpp::header(program, &[records.clone(), saves]);
    [(records, record::cpp::header(program, description, &plain)), (reloads, without_unreachable_warnings(&reloading))]
}

pub fn runtime() -> impl Iterator<Item = (String, String)> {
    let own = [(BRAIN_HEADER, include_str!("live_brain.h")), (STREAM_HEADER, include_str!("live_stream.h"))];
    let own = own.map(|(path, text)| (path.to_owned(), format!("{BANNER}\n{text}")));
    own.into_iter().chain(record::cpp::runtime()).chain(reload::cpp::runtime())
}

pub fn includes(interface: &Interface) -> String {
    format!("#if USGRAPH_LIVE_GRAPHS\n#include \"{}.reload.hpp\"\n#include \"{BRAIN_HEADER}\"\n#endif", base(interface))
}

/// Also says what `FBrain` is.
pub fn declare(code: &mut Code, interface: &Interface) {
    put!(
        code,
        "#if USGRAPH_LIVE_GRAPHS
        virtual bool IsAsCompiled() override;
        virtual std::shared_ptr<void> MakeTape(std::unique_ptr<UsgraphDetail::FLiveStream>& Stream, const FString& TapeName) override;

        using FBrain = UsgraphDetail::TLiveBrain<{0}::Reload::Brain, usgraph::detail::reload::of_{1}::Graph>;
        #else
        using FBrain = {0}::Brain;
        #endif",
        cpp::namespace(interface),
        cpp::names::name(&interface.name)
    );
}

pub fn define(code: &mut Code, interface: &Interface) {
    put!(
        code,
        "#if USGRAPH_LIVE_GRAPHS
        #include \"{STREAM_HEADER}\"

        bool {0}::IsAsCompiled()
        {{
            return UsgraphBrain.IsAsCompiled();
        }}

        std::shared_ptr<void> {0}::MakeTape(std::unique_ptr<UsgraphDetail::FLiveStream>& Stream, const FString& TapeName)
        {{
            return UsgraphDetail::FRecorderStream::MakeTape<FBrain::FTape>(Stream, TapeName);
        }}
        #endif
        ",
        component(interface)
    );
}

// The brain of an editor build. It follows edits of its graph, and is recorded once its pawn has been selected.
#ifndef USGRAPH_DETAIL_UNREAL_BRAIN_HPP
#define USGRAPH_DETAIL_UNREAL_BRAIN_HPP

#include "Detail/UsgraphLive.h"
#include "reload_tape.hpp"
#include "unreal_names.hpp"

namespace UsgraphDetail
{
template <class Reloading, class GraphType>
class TLiveBrain : public Reloading
{
public:
	using FTape = usgraph::detail::reload::Tape<GraphType>;
	using Reloading::Reloading;
	using Reloading::Unedited;

	/** Tape is a copy, since an event may end the recording. */
	template <class BridgeType>
	usgraph::Status TickLive(std::shared_ptr<void> Tape, typename GraphType::Blackboard& Keys, BridgeType& Bridge, float DeltaSeconds)
	{
		const uint32 Latest = TakeUpEdits();
		const usgraph::Status Status = Tape ? static_cast<FTape*>(Tape.get())->tick(*this, Keys, Bridge, DeltaSeconds) : this->tick(Keys, Bridge, DeltaSeconds);
		Reloads = Latest;
		return Status;
	}

	template <class BridgeType>
	void AbortLive(std::shared_ptr<void> Tape, typename GraphType::Blackboard& Keys, BridgeType& Bridge)
	{
		Tape ? static_cast<FTape*>(Tape.get())->abort(*this, Keys, Bridge) : this->abort(Keys, Bridge);
	}

	/** Whether its next tick would run the compiled graph. */
	bool IsAsCompiled() { return Reloads == TakeUpEdits() && Unedited(); }

private:
	static std::string_view AsText(const TArray<uint8>& Bytes) { return {reinterpret_cast<const char*>(Bytes.GetData()), static_cast<std::size_t>(Bytes.Num())}; }

	/** Gives the number of edits that the graph has taken up. */
	static uint32 TakeUpEdits()
	{
		static uint32 Checks = 0;
		const FLive& Live = FLive::Get();
		usgraph::Reloader& Reloader = GraphType::Watcher();
		if (Checks != Live.Checks)
		{
			Checks = Live.Checks;
			const FString Name = UTF8_TO_TCHAR(GraphType::Own.layout->graph);
			const FLiveGraph* Files = Live.Graphs.Find(Name);
			const std::string Texts(Files ? AsText(Files->Names) : std::string_view());
			for (std::size_t Start = 0; Start < Texts.size(); Start += std::strlen(&Texts[Start]) + 1)
			{
				FNames::Get().Learn(UTF8_TO_TCHAR(&Texts[Start]));
			}
			if (Files && !Reloader.take(AsText(Files->Machine)))
			{
				Live.OnRefused(Name, UTF8_TO_TCHAR(Reloader.problem().c_str()));
			}
		}
		return Reloader.reloads();
	}

	/** As of its last tick. */
	uint32 Reloads = 0;
};
} // namespace UsgraphDetail

#endif

// The stream that takes an editor build's recordings to the debugger. It is generated code's, as the tapes are, so the
// plugin depends on the layout of neither.
#ifndef USGRAPH_DETAIL_UNREAL_STREAM_HPP
#define USGRAPH_DETAIL_UNREAL_STREAM_HPP

#include "Detail/UsgraphLive.h"
#include "../stream.hpp"

namespace UsgraphDetail
{
struct FRecorderStream final : FLiveStream
{
	virtual int32 GetPort() const override { return Recorder->port(); }
	virtual void Flush() override { Recorder->flush(); }

	virtual void Restart() override
	{
		const std::uint16_t Port = Recorder->port();
		Recorder.reset();
		Recorder = usgraph::Recorder::stream(Port);
		if (Recorder->port() == 0)
		{
			Recorder = usgraph::Recorder::stream(0);
		}
	}

	template <class TapeType>
	static std::shared_ptr<void> MakeTape(std::unique_ptr<FLiveStream>& Stream, const FString& Name)
	{
		if (!Stream)
		{
			Stream = std::make_unique<FRecorderStream>();
		}
		return std::make_shared<TapeType>(*static_cast<FRecorderStream&>(*Stream).Recorder, std::size_t{0}, FTCHARToUTF8(*Name).Get());
	}

	std::optional<usgraph::Recorder> Recorder = usgraph::Recorder::stream(0);
};
} // namespace UsgraphDetail

#endif

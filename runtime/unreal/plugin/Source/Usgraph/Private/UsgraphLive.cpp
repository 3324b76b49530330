#include "Detail/UsgraphLive.h"

#include "UsgraphComponent.h"

#if USGRAPH_LIVE
namespace UsgraphDetail
{
FLive& FLive::Get()
{
	static FLive Only;
	return Only;
}

void FRunner::StartTape(std::unique_ptr<FLiveStream>& Stream, const FString& Name)
{
	Tape = Graph.MakeTape(Stream, Name);
	TapeName = Name;
}

bool FRunner::CanTickInLanes() const
{
	return !Tape && Graph.IsAsCompiled();
}
} // namespace UsgraphDetail
#endif

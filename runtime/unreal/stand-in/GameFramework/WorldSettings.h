// Stand-in: AWorldSettings. Here a component begins play as it is registered.
#pragma once

struct AWorldSettings
{
	void NotifyBeginPlay() {}
};

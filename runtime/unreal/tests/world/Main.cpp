// Plays every scene, each in a world of its own.
#include "WorldScene.h"

int main()
{
	for (void (*Play)(FWorldScene&) : WorldScenes)
	{
		FWorldScene Scene;
		Play(Scene);
	}
	std::printf("%zu scenes passed\n", WorldScenes.size());
}

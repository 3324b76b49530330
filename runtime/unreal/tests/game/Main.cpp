// Plays every scene.
#include "Scene.h"

int main()
{
	for (void (*Play)(FScene&) : Scenes)
	{
		FScene Scene;
		Play(Scene);
	}
	std::printf("%zu scenes passed\n", Scenes.size());
}

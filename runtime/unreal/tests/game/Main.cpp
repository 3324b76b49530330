// Plays every scene, or those that the command line names.
#include "Scene.h"

int main(int Count, char** Names)
{
	int32 Played = 0;
	for (const auto& [Name, Play] : Scenes)
	{
		if (Count == 1 || std::find(Names + 1, Names + Count, Name) != Names + Count)
		{
			FScene Scene;
			Play(Scene);
			++Played;
		}
	}
	std::printf("%d scenes passed\n", Played);
}

// Stand-in: debug drawing, which keeps a line of text for each shape. A shipping build declares none of it.
#pragma once

#include "CoreMinimal.h"

#define ENABLE_DRAW_DEBUG (!UE_BUILD_SHIPPING)

#if ENABLE_DRAW_DEBUG
class AActor;
class UWorld;

struct FColor
{
	FColor(uint8 InR, uint8 InG, uint8 InB) : R(InR), G(InG), B(InB) {}
	uint8 R, G, B;
};

namespace StandIn
{
inline std::vector<std::string> Drawn;

inline void Draw(const FString& Shape, const FVector& At, const FColor& Colour)
{
	const TCHAR* Hue = Colour.B > Colour.G && Colour.B > Colour.R ? TEXT("blue") : Colour.G > Colour.R ? TEXT("green") : Colour.B < Colour.R ? TEXT("warm") : TEXT("white");
	Drawn.push_back(Narrow(*FString::Printf(TEXT("%s %s at %g %g %g"), Hue, *Shape, At.X, At.Y, At.Z)));
}
} // namespace StandIn

inline void DrawDebugSphere(const UWorld* World, const FVector& Center, float Radius, int32 Segments, const FColor& Color)
{
	StandIn::Draw(FString::Printf(TEXT("sphere %g"), Radius), Center, Color);
}

inline void DrawDebugLine(const UWorld* World, const FVector& Start, const FVector& End, const FColor& Color)
{
	StandIn::Draw(TEXT("line ending"), End, Color);
}

/** The engine's default duration, -1, keeps the text for ever. */
inline void DrawDebugString(const UWorld* World, const FVector& Location, const FString& Text, AActor* BaseActor, const FColor& Color, float Duration)
{
	check(Duration == 0.0f);
	StandIn::Draw(Text, Location, Color);
}
#endif

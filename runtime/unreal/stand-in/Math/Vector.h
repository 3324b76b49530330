// Stand-in: FVector, which is three doubles, and FMath.
#pragma once

#include "HAL/Platform.h"

struct FVector
{
	/** The engine leaves the parts as they are. */
	FVector() : X(-7e7), Y(-7e7), Z(-7e7) {}
	FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}

	bool operator==(const FVector& Other) const { return X == Other.X && Y == Other.Y && Z == Other.Z; }

	double X, Y, Z;
};

struct FMath
{
	static int32 Rand() { return std::rand(); }
};

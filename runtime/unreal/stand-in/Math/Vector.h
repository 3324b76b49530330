// Stand-in: FVector, which is three doubles, and FMath.
#pragma once

#include "HAL/Platform.h"

struct FVector
{
	/** The engine leaves the parts as they are. */
	FVector() : X(-7e7), Y(-7e7), Z(-7e7) {}
	FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}

	bool operator==(const FVector& Other) const { return X == Other.X && Y == Other.Y && Z == Other.Z; }
	FVector operator+(const FVector& Other) const { return FVector(X + Other.X, Y + Other.Y, Z + Other.Z); }
	FVector operator*(double Scale) const { return FVector(X * Scale, Y * Scale, Z * Scale); }
	bool IsZero() const { return *this == FVector(0.0, 0.0, 0.0); }

	double X, Y, Z;
};

struct FMath
{
	template <class T> static T Min(T A, T B) { return A < B ? A : B; }
	template <class T> static T Max(T A, T B) { return A < B ? B : A; }
	static int32 Rand() { return std::rand(); }
};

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
	FVector operator-(const FVector& Other) const { return *this + Other * -1.0; }
	static double DotProduct(const FVector& A, const FVector& B) { return A.X * B.X + A.Y * B.Y + A.Z * B.Z; }
	static double Dist(const FVector& A, const FVector& B) { return std::sqrt(DotProduct(A - B, A - B)); }
	FVector GetSafeNormal2D() const { return FVector(X, Y, 0.0) * (X * X + Y * Y < 1e-8 ? 0.0 : 1.0 / std::hypot(X, Y)); }
	bool IsZero() const { return *this == FVector(0.0, 0.0, 0.0); }

	double X, Y, Z;
};

struct FMath
{
	template <class T> static T Min(T A, T B) { return A < B ? A : B; }
	template <class T> static T Max(T A, T B) { return A < B ? B : A; }
	static float Cos(float Radians) { return std::cos(Radians); }
	static float DegreesToRadians(float Degrees) { return Degrees * 0.017453292f; }
	static int32 Rand() { return std::rand(); }
};

// Stand-in: FRotator, which is three doubles.
#pragma once

struct FRotator
{
	/** The engine leaves the parts as they are. */
	FRotator() : Pitch(-7e7), Yaw(-7e7), Roll(-7e7) {}
	FRotator(double InPitch, double InYaw, double InRoll) : Pitch(InPitch), Yaw(InYaw), Roll(InRoll) {}

	bool operator==(const FRotator&) const = default;

	double Pitch, Yaw, Roll;
};

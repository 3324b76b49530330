// Stand-in: real processes. As on Linux, a program is not looked for on the PATH, and no shell reads its arguments.
#pragma once

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#include "Misc/Parse.h"

struct FProcHandle
{
	bool IsValid() const { return StandInId > 0; }

	pid_t StandInId = 0;
};

struct FPlatformProcess
{
	static void Sleep(float Seconds) { usleep(static_cast<useconds_t>(Seconds * 1e6f)); }
	static void LaunchURL(const TCHAR* URL, const TCHAR* Parms, FString* Error) { StandInLaunched.Add(URL); }
	static bool IsProcRunning(FProcHandle& Handle) { return waitpid(Handle.StandInId, nullptr, WNOHANG) == 0; }
	static void TerminateProc(FProcHandle& Handle) { kill(Handle.StandInId, SIGTERM); }
	static void CloseProc(FProcHandle& Handle) { waitpid(Handle.StandInId, nullptr, 0), Handle = {}, --StandInOpen; }
	static void ClosePipe(void* ReadPipe, void* WritePipe) { for (void* End : {ReadPipe, WritePipe}) close(*static_cast<int*>(End)), delete static_cast<int*>(End); }

	static bool CreatePipe(void*& ReadPipe, void*& WritePipe)
	{
		int Ends[2];
		check(pipe2(Ends, O_NONBLOCK) == 0);
		return ReadPipe = new int(Ends[0]), WritePipe = new int(Ends[1]), true;
	}

	static FString ReadPipe(void* Pipe)
	{
		char Bytes[65536] = {};
		return read(*static_cast<int*>(Pipe), Bytes, sizeof(Bytes) - 1) > 0 ? FString(UTF8_TO_TCHAR(Bytes)) : FString();
	}

	static FProcHandle CreateProc(const TCHAR* URL, const TCHAR* Parms, bool bLaunchDetached, bool bLaunchHidden, bool bLaunchReallyHidden, uint32* OutProcessID, int32 PriorityModifier, const TCHAR* OptionalWorkingDirectory, void* PipeWriteChild)
	{
		++StandInOpen;
		if (const pid_t Child = fork()) return {Child};
		std::vector<char*> Words = {strdup(StandIn::Narrow(URL).c_str())};
		for (FString Word; FParse::Token(Parms, Word, false); Word.Reset()) Words.push_back(strdup(StandIn::Narrow(*Word).c_str()));
		Words.push_back(nullptr);
		for (const int Stream : {1, 2}) dup2(*static_cast<int*>(PipeWriteChild), Stream);
		execv(Words[0], Words.data());
		_exit(127);
	}

	static bool ExecProcess(const TCHAR* URL, const TCHAR* Params, int32* OutReturnCode, FString* OutStdOut, FString* OutStdErr)
	{
		void *ReadEnd, *WriteEnd;
		CreatePipe(ReadEnd, WriteEnd);
		FProcHandle Handle = CreateProc(URL, Params, false, true, true, nullptr, 0, nullptr, WriteEnd);
		waitpid(Handle.StandInId, OutReturnCode, 0);
		*OutStdErr = ReadPipe(ReadEnd);
		return CloseProc(Handle), ClosePipe(ReadEnd, WriteEnd), true;
	}

	static inline TArray<FString> StandInLaunched;
	static inline int32 StandInOpen = 0;
};

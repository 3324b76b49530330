// Stand-in: real processes. A program is not looked for on the PATH, and no shell reads its arguments. As on Windows, a
// pipe is small, and a child gets only the end that is not local.
#pragma once

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include "Misc/Parse.h"

struct FProcHandle
{
	bool IsValid() const { return StandInId > 0; }

	pid_t StandInId = 0;
	std::optional<int> StandInStatus;
};

struct FPlatformProcess
{
	static void Sleep(float Seconds) { usleep(static_cast<useconds_t>(Seconds * 1e6f)); }
	static void LaunchURL(const TCHAR* URL, const TCHAR* Parms, FString* Error) { StandInLaunched.Add(URL); }
	static void TerminateProc(FProcHandle& Handle) { kill(Handle.StandInId, SIGTERM); }
	static void CloseProc(FProcHandle& Handle) { waitpid(Handle.StandInId, nullptr, 0), Handle = {}, --StandInOpen; }
	static bool GetProcReturnCode(FProcHandle& Handle, int32* ReturnCode) { return !IsProcRunning(Handle) && (*ReturnCode = *Handle.StandInStatus, true); }
	static void ClosePipe(void* ReadPipe, void* WritePipe) { for (void* End : {ReadPipe, WritePipe}) close(Of(End).File), delete &Of(End); }

	static bool IsProcRunning(FProcHandle& Handle)
	{
		check(Handle.IsValid());
		if (int Status = 0; !Handle.StandInStatus && waitpid(Handle.StandInId, &Status, WNOHANG) != 0) Handle.StandInStatus = Status;
		return !Handle.StandInStatus;
	}

	static bool CreatePipe(void*& ReadPipe, void*& WritePipe, bool bWritePipeLocal = false)
	{
		int Ends[2];
		check(pipe2(Ends, O_CLOEXEC) == 0);
		fcntl(Ends[0], F_SETPIPE_SZ, 4096);
		return ReadPipe = new FEnd{Ends[0], !bWritePipeLocal}, WritePipe = new FEnd{Ends[1], bWritePipeLocal}, true;
	}

	static FString ReadPipe(void* Pipe)
	{
		int Waiting = 0;
		ioctl(Of(Pipe).File, FIONREAD, &Waiting);
		std::string Bytes(static_cast<std::size_t>(Waiting), 0);
		return Waiting > 0 && read(Of(Pipe).File, Bytes.data(), Bytes.size()) > 0 ? FString(UTF8_TO_TCHAR(Bytes)) : FString();
	}

	static bool WritePipe(void* Pipe, const uint8* Data, const int32 DataLength, int32* OutDataLength = nullptr)
	{
		return write(Of(Pipe).File, Data, static_cast<std::size_t>(DataLength)) == DataLength;
	}

	static FProcHandle CreateProc(const TCHAR* URL, const TCHAR* Parms, bool bLaunchDetached, bool bLaunchHidden, bool bLaunchReallyHidden, uint32* OutProcessID, int32 PriorityModifier, const TCHAR* OptionalWorkingDirectory, void* PipeWriteChild, void* PipeReadChild)
	{
		check(!Of(PipeWriteChild).bLocal && !Of(PipeReadChild).bLocal);
		std::vector<std::string> Texts = {StandIn::Narrow(URL)};
		for (FString Word; FParse::Token(Parms, Word, false); Word.Reset()) Texts.push_back(StandIn::Narrow(*Word));
		std::vector<char*> Words;
		for (std::string& Text : Texts) Words.push_back(Text.data());
		Words.push_back(nullptr);
		posix_spawn_file_actions_t Actions;
		posix_spawn_file_actions_init(&Actions);
		for (const int Stream : {0, 1, 2}) posix_spawn_file_actions_adddup2(&Actions, Of(Stream == 0 ? PipeReadChild : PipeWriteChild).File, Stream);
		FProcHandle Handle;
		StandInOpen += posix_spawn(&Handle.StandInId, Words[0], &Actions, nullptr, Words.data(), environ) == 0;
		posix_spawn_file_actions_destroy(&Actions);
		return Handle;
	}

	static inline TArray<FString> StandInLaunched;
	static inline int32 StandInOpen = 0;

private:
	struct FEnd { int File; bool bLocal; };
	static FEnd& Of(void* Pipe) { return *static_cast<FEnd*>(Pipe); }
};

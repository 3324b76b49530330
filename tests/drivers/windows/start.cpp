// What Microsoft's start-up code would do: run the constructors of globals, and then `main`, with binary streams.
using Constructor = void (*)();
#pragma section(".CRT$XCA", read)
#pragma section(".CRT$XCZ", read)
__declspec(allocate(".CRT$XCA")) Constructor first = nullptr;
__declspec(allocate(".CRT$XCZ")) Constructor last = nullptr;

int main();

extern "C" {
int _fltused = 1;
int _setmode(int stream, int mode);
void _initterm(Constructor*, Constructor*);
void exit(int code);

void mainCRTStartup() {
    _setmode(0, 0x8000), _setmode(1, 0x8000);
    _initterm(&first, &last);
    exit(main());
}
}

// GCC's library would describe Linux here.

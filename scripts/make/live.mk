# Programs for the xr and window suites.

BUILD_TEST_PROGRAM = mkdir -p $(@D) && $(CC) $(LANGUAGE) $(HOST_INCLUDES) $(WARNINGS) -O2 $< -o $@

# These take the libraries as they are. Made again from a suite, with other flags, they would change the build under test.
build/tests/screen: tests/live/programs/screen.c FORCE
	$(BUILD_TEST_PROGRAM) $(LIBRARIES) $(HOST_LIBRARIES) -lX11

build/tests/app: tests/xr/programs/app.c FORCE
	$(BUILD_TEST_PROGRAM) $(LIBRARIES) $(HOST_LIBRARIES)

build/tests/remote: tests/xr/programs/remote.c
	$(BUILD_TEST_PROGRAM)

build/tests/weather.so: tests/xr/programs/weather.c
	$(BUILD_TEST_PROGRAM) -shared -fPIC

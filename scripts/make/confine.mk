# The part of tests/support/confine.sh that a shell cannot do.

build/tests/refuse_vsock: tests/support/confine/refuse_vsock.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) -O2 $< -o $@ -lseccomp

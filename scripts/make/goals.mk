# The scripts, as make goals.

.PHONY: test bench
test:
	scripts/test

bench:
	scripts/bench

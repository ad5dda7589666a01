# `make fuzz` runs each tests/fuzz/NAME_fuzzer.c for FUZZ_SECONDS under libFuzzer, ASan and UBSan; `make fuzz-NAME`
# runs one. It starts from tests/fuzz/NAME_seeds/ and tests/fuzz/NAME.dict, where they exist, and from what earlier
# runs found. An input that fails is kept as build/fuzz/NAME-crash-*; give it to build/fuzz/NAME_fuzzer to see it again.

FUZZ_SECONDS ?= 30
FUZZ_CC ?= $(CLANG)
FUZZ_CFLAGS := -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_NAMES := $(patsubst tests/fuzz/%_fuzzer.c,%,$(wildcard tests/fuzz/*_fuzzer.c))

.PHONY: fuzz fuzzers $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_NAMES:%=fuzz-%)

fuzzers:
	@$(MAKE) --no-print-directory BUILD=build/fuzz CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)' WERROR= \
	    $(FUZZ_NAMES:%=build/fuzz/%_fuzzer)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p build/fuzz/$*_corpus
	build/fuzz/$*_fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=20 -verbosity=0 -print_final_stats=1 \
	    -artifact_prefix=build/fuzz/$*- $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) \
	    build/fuzz/$*_corpus $(wildcard tests/fuzz/$*_seeds)

$(BUILD)/%_fuzzer: $(BUILD)/obj/tests/fuzz/%_fuzzer.o $(LIBRARIES)
	$(LINK) -fsanitize=fuzzer $(HOST_LIBRARIES)

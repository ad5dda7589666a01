# One Criterion program for each folder of tests/ that holds *_test.c files: $(BUILD)/tests/FOLDER.

TEST_SUPPORT := $(call objects_of,$(wildcard tests/support/*.c))
C_SUITES := $(sort $(notdir $(patsubst %/,%,$(dir $(wildcard tests/*/*_test.c)))))

define suite_rule
$$(BUILD)/tests/$(1): $$(call objects_of,$$(wildcard tests/$(1)/*.c)) $$(BUILD)/libtestsupport.a $$(LIBRARIES)
	@mkdir -p $$(@D)
	$$(LINK) $$(HOST_LIBRARIES) -lcriterion
endef
$(foreach suite,$(C_SUITES),$(eval $(call suite_rule,$(suite))))

$(BUILD)/libtestsupport.a: $(TEST_SUPPORT)
	@rm -f $@
	$(AR) rcs $@ $^

# Criterion's macros are not written for the strict warnings.
$(BUILD)/obj/tests/%.o: private WARNINGS := -Wall -Wextra $(if $(WERROR),-Werror)

# For scripts/bench.d/calibration.
$(BUILD)/calibrate: $(call objects_of,tests/calibration/calibrate.c) $(LIBRARIES)
	$(LINK) -lm

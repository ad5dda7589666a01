# Lints and type-checks the JavaScript of the reports. The scripts of one folder share a page, and so a scope:
# tsc checks their names, and eslint leaves that to it.

PAGE_SCRIPTS := $(call files_under,bench,*.js)
PAGE_FOLDERS := $(sort $(patsubst %/,%,$(dir $(PAGE_SCRIPTS))))

.PHONY: lint-pages
lint: lint-pages

lint-pages: export PATH := $(CURDIR)/build/page-lint/node_modules/.bin:$(PATH)
lint-pages:
	@$(CLANG_FORMAT) --dry-run --Werror $(filter bench/report/%,$(PAGE_SCRIPTS))
	@eslint --config build/page-lint/eslint.config.js $(PAGE_SCRIPTS)
	@$(foreach folder,$(PAGE_FOLDERS),tsc --allowJs --checkJs --noEmit --strict --skipLibCheck --target es2025 \
	    $(wildcard $(folder)/*.js $(folder)/*.d.ts) &&) true

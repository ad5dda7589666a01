# Lints and type-checks the JavaScript of the reports. The scripts of one folder share a page, and so a scope:
# tsc checks their names, and eslint leaves that to it.

PAGE_SCRIPTS := $(call files_under,bench,*.js)
PAGE_FOLDERS := $(sort $(patsubst %/,%,$(dir $(PAGE_SCRIPTS))))

.PHONY: lint-pages
lint: lint-pages

# NODE_PATH lets a Node.js that is not Debian's find Debian's modules.
lint-pages: export NODE_PATH := /usr/share/nodejs
lint-pages:
	@clang-format --dry-run --Werror $(filter bench/report/%,$(PAGE_SCRIPTS))
	@eslint --no-eslintrc --format unix --config scripts/eslint.json $(PAGE_SCRIPTS)
	@$(foreach folder,$(PAGE_FOLDERS),tsc --allowJs --checkJs --noEmit --strict --skipLibCheck --target es2020 \
	    $(wildcard $(folder)/*.js $(folder)/*.d.ts) &&) true

# shellcheck shell=bash disable=SC2154
# Bash completion for passbench. The build adds the tables of options, techniques and scenes.

_passbench() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]}
    local choices='' prefix='' name
    if ((COMP_CWORD > 2)) && [[ ${_passbench_options["$command ${COMP_WORDS[2]}"]:-} ]]; then
        command+=" ${COMP_WORDS[2]}"
    fi

    if ((COMP_CWORD == 1)); then
        for name in "${!_passbench_options[@]}" --help --version; do choices+=" ${name%% *}"; done
    elif [[ -z ${_passbench_options[$command]:-} ]]; then
        for name in "${!_passbench_options[@]}"; do [[ $name == "$command "* ]] && choices+=" ${name#* }"; done
    elif [[ $word == -* ]]; then
        choices=${_passbench_options[$command]}
    else
        case $previous in
        --telescope | --viewmodel) choices=${_passbench_techniques[$previous]} prefix=${word%"${word##*,}"} ;;
        --headset) choices='quest2 quest-pro quest3 flat' ;;
        --device) choices='lavapipe swiftshader' ;;
        --axes) choices='openxr unity unreal' ;;
        --*) ;;
        *) [[ ${_passbench_options[$command]} == *' --set'* ]] && choices=$_passbench_scenes && compopt -o plusdirs 2>/dev/null ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$choices" -- "${word#"$prefix"}" | sort -u)
}

complete -o default -F _passbench passbench

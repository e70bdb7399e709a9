# Completions for fish. The program itself says what may come next.

function __shoebox_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l option
    if set -l parts (string match --regex -- '^(--[^=]+)=(.*)' "$typed")
        set -a words $parts[2]
        set option "$parts[2]="
        set typed $parts[3]
    end
    set words[1] (string replace --regex '^~' "$HOME" -- $words[1])
    set -l lines ($words[1] --complete $words[2..-1] "$typed" 2>/dev/null)
    switch "$lines[1]"
        case files
            set lines (__fish_complete_path "$typed")
        case folders
            set lines (__fish_complete_directories "$typed")
        case '*'
            set -e lines[1]
    end
    string join \n -- "$option"$lines
end

complete --command shoebox --no-files --arguments '(__shoebox_complete)'

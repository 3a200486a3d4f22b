package paths

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarvis/internal/base/lang"
)

// The rules are in lower case. Those for folders match at any depth, so a backup of a home folder is covered too.
var (
	secretFolders = strings.Fields(`
		.ssh .gnupg .aws .azure .kube .docker .pki .password-store .mozilla .thunderbird .librewolf .var/app
		.config/google-chrome .config/google-chrome-beta .config/chromium .config/bravesoftware .config/microsoft-edge
		.config/vivaldi .config/opera .config/mozilla .config/gcloud .config/gh .config/rclone .config/keepassxc
		.config/bitwarden .config/1password .local/share/keyrings .local/share/kwalletd .cache/huggingface
		.cache/mozilla .cache/chromium .cache/google-chrome snap/firefox snap/chromium snap/thunderbird appdata/roaming
		appdata/locallow appdata/local/google appdata/local/microsoft appdata/local/bravesoftware appdata/local/chromium
		appdata/local/vivaldi appdata/local/mozilla appdata/local/packages`)
	secretNames = append(strings.Fields(`
		id_rsa* id_dsa* id_ecdsa* id_ed25519* *.pem *.key *.ppk *.p12 *.pfx *.jks *.keystore *.kdbx *.kdb *.kwl
		*.keyring .env .env.* .netrc _netrc .pgpass .git-credentials .npmrc .pypirc .xauthority .*_history credentials
		credentials.json credentials.toml logins.json key4.db cookies.sqlite wallet.dat ntuser.dat*`), "login data")

	programTypes = strings.Fields(`
		.exe .bat .cmd .ps1 .vbs .reg .msi .dll .sys .lnk .desktop .com .scr .pif .cpl .hta .vbe .wsf .psm1 .url .pth`)
	startUpNames = strings.Fields(`
		.bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile .zshrc .zshenv .zprofile .zlogin .zlogout
		.cshrc .tcshrc .kshrc .login .inputrc .xinitrc .xsession .xsessionrc .xprofile .pam_environment .gitconfig
		.vimrc .tmux.conf .envrc`)
	startUpFolders = strings.Fields(`
		.config/autostart .config/autostart-scripts .config/systemd .config/environment.d .config/fish .config/git
		.config/plasma-workspace .config/openbox .config/i3 .config/sway .config/hypr .config/powershell
		.config/mimeapps.list .config/pip .local/share/systemd .local/share/applications .local/share/dbus-1
		.local/share/gnome-shell .local/share/bash-completion .local/bin .local/lib .bashrc.d .profile.d .oh-my-zsh
		.cargo/env .git documents/windowspowershell documents/powershell programs/startup`)
)

// normal is a path as the rules see it. Windows drops the dots and spaces at the end of a name.
func normal(full string) string {
	parts := strings.Split(strings.ToLower(filepath.ToSlash(full)), "/")
	for i, part := range parts {
		parts[i] = strings.TrimRight(part, ". ")
	}
	return strings.Join(parts, "/")
}

func inAny(folders []string, normalPath string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.Contains(normalPath+"/", "/"+folder+"/") })
}

// IsSecret reports whether a path is a key, a password store or a browser's profile, by its spelling alone.
func IsSecret(full string) bool {
	n := normal(full)
	return inAny(secretFolders, n) || slices.ContainsFunc(secretNames, func(pattern string) bool {
		matches, _ := path.Match(pattern, path.Base(n)) // the patterns are well formed
		return matches
	})
}

// IsProgram reports whether a name is of a type that the system runs.
func IsProgram(name string) bool { return slices.Contains(programTypes, path.Ext(normal(name))) }

// isStartUp reports whether a path runs by itself, by its spelling alone.
func isStartUp(full string) bool {
	n := normal(full)
	return slices.Contains(startUpNames, path.Base(n)) || inAny(startUpFolders, n)
}

// places lists where the rules' names lead from home. One may be a link into a folder of dotfiles, which is then covered too.
func (p Policy) places(names []string, others ...string) []string {
	var all []string
	for _, name := range names {
		if !strings.Contains(name, "*") {
			others = append(others, filepath.Join(p.Home, name))
		}
	}
	for _, place := range others {
		all = append(all, place, Real(place))
	}
	return all
}

// forbids gives the reason why a path may not have this access, or nil. The reason has yet to be given the path.
func (p Policy) forbids(full string, access Access) *lang.Message {
	// Moving a folder, or making one by a move, reaches all that lies in it.
	touches := func(places []string) bool {
		return slices.ContainsFunc(places, func(place string) bool {
			return Holds(place, full) || (access != Read && Holds(full, place))
		})
	}
	switch {
	case touches(p.places(nil, p.Own...)):
		return replies.Say("refused.own")
	case IsSecret(full) || touches(p.places(slices.Concat(secretFolders, secretNames))):
		return replies.Say("refused.secret")
	case access == Read:
		return nil
	case access == Write && IsProgram(full):
		return replies.Say("refused.program")
	case isStartUp(full) || touches(p.places(slices.Concat(startUpFolders, startUpNames), p.StartUp...)):
		return replies.Say("refused.start_up")
	case touches(p.programFolders()):
		return replies.Say("refused.on_path")
	}
	return nil
}

// programFolders leaves out an entry of PATH that holds the home folder, which would forbid every change.
func (p Policy) programFolders() []string {
	var folders []string
	for _, dir := range p.Programs {
		if filepath.IsAbs(dir) && !Holds(dir, p.Home) {
			folders = append(folders, dir)
		}
	}
	return p.places(nil, folders...)
}

// Exposes reports whether showing a folder would show the home folder, a secret or Jarvis's own files.
func (p Policy) Exposes(dir string) bool {
	dir = Real(dir)
	private := p.places(secretFolders, append([]string{p.Home}, p.Own...)...)
	return IsSecret(dir) || slices.ContainsFunc(private, func(place string) bool { return Holds(dir, place) })
}

// Grantable reports whether one yes may cover a whole folder: never the home folder itself, a dot-folder, a folder on
// PATH, or one that holds anything that the rules protect.
func (p Policy) Grantable(dir string) bool {
	path, err := p.Resolve(dir, Write)
	if err != nil || path.Full == path.home {
		return false
	}
	inside, _ := below(path.root, path.Full)
	return inside == "." || !strings.Contains("/"+filepath.ToSlash(inside), "/.")
}

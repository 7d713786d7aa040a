//! The commands on files and folders.

use std::collections::BTreeSet;

use super::{Shell, not_available};
use crate::base::{Message, Str, closest, file_name, is_within, join_path, relative_path};
use crate::msg;
use crate::workspace::Workspace;

/// Each with the name of its file.
pub(super) type Texts = Vec<(String, Str)>;
pub(super) type ReadFiles<'a> = &'a dyn Fn(&[String]) -> Result<Texts, Message>;

const NOWHERE: &str = "/dev/null";

impl Shell {
    /// Where it is, from the project's top.
    pub(super) fn folder<'a>(&'a self, workspace: &'a Workspace) -> &'a str {
        self.folder.as_deref().unwrap_or(workspace.files.working())
    }

    /// The path from the project's top, which nothing may leave.
    fn locate(&self, workspace: &Workspace, typed: &str) -> Result<String, Message> {
        let path = join_path(self.folder(workspace), typed);
        let is_outside = typed.starts_with(['/', '~'])
            || (is_within(&path, "..") && !workspace.paths().any(|known| is_within(known, &path)));
        if is_outside { Err(msg!("`{path}` is outside the project.", path = typed)) } else { Ok(path) }
    }

    fn is_hidden(&self, path: &str) -> bool {
        self.hidden.iter().any(|place| is_within(path, place))
    }

    /// Every path that the user may see, in byte order. That of a folder which is still empty ends with a slash.
    pub(super) fn paths(&self, workspace: &Workspace) -> BTreeSet<String> {
        let files = workspace.paths().filter(|path| !self.is_hidden(path)).map(String::from);
        files.chain(self.made_folders.iter().map(|folder| format!("{folder}/"))).collect()
    }

    fn inside(&self, workspace: &Workspace, place: &str) -> Vec<String> {
        self.paths(workspace).into_iter().filter(|path| is_within(path, place)).collect()
    }

    fn is_folder(&self, workspace: &Workspace, place: &str) -> bool {
        place == "." || self.inside(workspace, place).iter().any(|path| path != place)
    }

    fn no_file(&self, workspace: &Workspace, typed: &str) -> Message {
        if typed.contains('*') {
            return not_available("*");
        }
        let near: Vec<String> =
            self.paths(workspace).iter().map(|path| relative_path(self.folder(workspace), path)).collect();
        msg!("There is no file `{path}`.", path = typed).suggesting(closest(typed, near.iter().map(String::as_str)))
    }

    pub(super) fn change_folder(&mut self, workspace: &Workspace, typed: Option<&String>) -> Result<(), Message> {
        let folder = typed.map(|typed| self.locate(workspace, typed)).transpose()?;
        if let Some((typed, _)) = typed.zip(folder.as_ref()).filter(|(_, folder)| !self.is_folder(workspace, folder)) {
            return Err(msg!("There is no folder `{folder}`.", folder = typed));
        }
        self.folder = folder;
        Ok(())
    }

    pub(super) fn make_folders(&mut self, workspace: &Workspace, typed: &[String]) -> Result<(), Message> {
        for typed in typed {
            let folder = self.locate(workspace, typed)?;
            if workspace.read_file(&folder).is_some() {
                return Err(msg!("`{path}` is a file, not a folder.", path = typed));
            }
            self.made_folders.insert(folder);
        }
        Ok(())
    }

    pub(super) fn list(&self, workspace: &Workspace, places: &[String], shows_dotted: bool) -> Result<String, Message> {
        let mut listed = BTreeSet::new();
        for typed in places.iter().map(String::as_str).chain(places.is_empty().then_some(".")) {
            let place = self.locate(workspace, typed)?;
            let inside = self.inside(workspace, &place);
            if inside.is_empty() && place != "." {
                return Err(self.no_file(workspace, typed));
            }
            for path in inside {
                let name = path.strip_prefix(&format!("{place}/")).unwrap_or(&path).split_inclusive('/').next();
                let name = name.filter(|name| shows_dotted || !name.starts_with('.') || name.starts_with("../"));
                listed.extend(if path == place { Some(typed) } else { name }.map(String::from));
            }
        }
        Ok(listed.iter().flat_map(|name| [name, "\n"]).collect())
    }

    pub(super) fn remove(&mut self, workspace: &mut Workspace, places: &[String], flags: &str) -> Result<(), Message> {
        for typed in places {
            let place = self.locate(workspace, typed)?;
            let paths = self.inside(workspace, &place);
            if paths.is_empty() && !flags.contains('f') {
                return Err(self.no_file(workspace, typed));
            }
            if self.is_folder(workspace, &place) && !flags.contains('r') {
                return Err(msg!("`{path}` is a folder, not a file.", path = typed));
            }
            paths.iter().filter(|path| !path.ends_with('/')).try_for_each(|path| workspace.author(path, None))?;
            self.made_folders.retain(|folder| !is_within(folder, &place));
        }
        Ok(())
    }

    /// `cp`, or with `removes` set `mv`.
    pub(super) fn copy(&mut self, workspace: &mut Workspace, words: &[String], removes: bool) -> Result<(), Message> {
        let Some((target, sources @ [_, ..])) = words.split_last() else {
            return Err(msg!(
                "This command is written `{usage}`.",
                usage = if removes { "mv FROM... TO" } else { "cp FROM... TO" }
            ));
        };
        let destination = self.locate(workspace, target)?;
        let is_folder = self.is_folder(workspace, &destination) || target.ends_with('/') || sources.len() > 1;
        for typed in sources {
            let from = self.locate(workspace, typed)?;
            let to = if is_folder { join_path(&destination, file_name(&from)) } else { destination.clone() };
            let paths = Some(self.inside(workspace, &from)).filter(|paths| !paths.is_empty());
            for path in paths
                .ok_or_else(|| self.no_file(workspace, typed))?
                .iter()
                .filter(|path| !path.ends_with('/') && from != to)
            {
                let content = workspace.files.open(path).map_err(|unread| unread.detail.clone())?.cloned();
                let content = content.map_or_else(|| text_at(workspace, path).map(Into::into), Ok)?;
                let new = join_path(&to, &relative_path(&from, path));
                self.check_writable(workspace, &new)?;
                if removes {
                    workspace.check_changeable(path)?;
                }
                workspace.author(&new, Some(content))?;
                if removes {
                    workspace.author(path, None)?;
                }
            }
        }
        Ok(())
    }

    pub(super) fn write(
        &self,
        workspace: &mut Workspace,
        typed: &str,
        text: &str,
        appends: bool,
    ) -> Result<(), Message> {
        if typed == NOWHERE {
            return Ok(());
        }
        let path = self.locate(workspace, typed)?;
        self.check_writable(workspace, &path)?;
        let mut bytes = match workspace.files.open(&path).map_err(|unread| unread.detail.clone())? {
            Some(content) if appends => content.bytes().to_vec(),
            _ => workspace.read_file(&path).filter(|_| appends).unwrap_or_default().as_bytes().to_vec(),
        };
        bytes.extend(text.bytes());
        workspace.author(&path, Some(bytes.into()))
    }

    fn check_writable(&self, workspace: &Workspace, path: &str) -> Result<(), Message> {
        let hidden = self.is_hidden(path).then(|| msg!("`{path}` can't be changed here.", path));
        hidden.or_else(|| workspace.files.obstacle(path)).map_or(Ok(()), Err)
    }

    /// The named files; without any, what was piped in.
    pub(super) fn read_all(
        &self,
        workspace: &Workspace,
        names: &[String],
        piped: Option<&str>,
    ) -> Result<Texts, Message> {
        if names.is_empty() {
            let text = piped.ok_or_else(|| msg!("Name a file, or pipe a command's output in with `|`."))?;
            return Ok(vec![(String::new(), text.into())]);
        }
        let read = |name: &String| match self.locate(workspace, name)? {
            path if self.paths(workspace).contains(&path) => Ok((name.clone(), text_at(workspace, &path)?)),
            _ => Err(self.no_file(workspace, name)),
        };
        names.iter().map(read).collect()
    }
}

fn text_at(workspace: &Workspace, path: &str) -> Result<Str, Message> {
    workspace.files.open(path).map_err(|unread| unread.detail.clone())?;
    workspace
        .read_file(path)
        .ok_or_else(|| msg!("`{path}` is a saved plan, not text. Read it with `terraform show {path}`.", path))
}

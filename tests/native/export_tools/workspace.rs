//! A folder to run tools in, which reach AWS at a stand-in on the loopback address.

use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use serde_json::Value;

pub struct Workspace {
    pub folder: PathBuf,
    port: u16,
    moto: Option<Child>,
}

impl Workspace {
    /// With a moto of its own.
    pub fn new(name: &str) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let moto = Command::new("moto_server")
            .args(["--host", "127.0.0.1", "--port", &port.to_string()])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .expect("moto is missing: run ./dev test exports");
        let mut workspace = Self::at(name, port);
        workspace.moto = Some(moto);
        let listening = (0..600).any(|_| {
            thread::sleep(Duration::from_millis(100));
            TcpStream::connect(("127.0.0.1", port)).is_ok()
        });
        assert!(listening, "moto did not start");
        workspace
    }

    pub fn at(name: &str, port: u16) -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("exports").join(name);
        let _ = fs::remove_dir_all(&folder);
        let workspace = Self { folder, port, moto: None };
        // Notes each call, since moto accepts and forgets some settings.
        workspace.write("bin/aws", "#!/bin/sh\necho \"$*\" >>calls\nPATH=${PATH#*:} exec aws \"$@\"\n");
        // A stand-in is ready by the next call.
        workspace.write("bin/sleep", "#!/bin/sh\n");
        workspace.run("chmod +x bin/*");
        workspace
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// None of the developer's AWS settings gets through.
    pub fn attempt(&self, script: &str) -> Output {
        let mut shell = Command::new("bash");
        for (name, _) in env::vars().filter(|(name, _)| name.starts_with("AWS_")) {
            shell.env_remove(name);
        }
        shell
            .args(["-ec", script])
            .current_dir(&self.folder)
            .env("PATH", format!("{}/bin:{}", self.folder.display(), env::var("PATH").unwrap()))
            .env("AWS_ENDPOINT_URL", format!("http://127.0.0.1:{}", self.port))
            .envs([
                ("AWS_ACCESS_KEY_ID", "testing"),
                ("AWS_SECRET_ACCESS_KEY", "testing"),
                ("AWS_CONFIG_FILE", "/dev/null"),
                ("AWS_SHARED_CREDENTIALS_FILE", "/dev/null"),
                ("AWS_EC2_METADATA_DISABLED", "true"),
                // Not the scenario's Region, so that an export has to name its own.
                ("AWS_DEFAULT_REGION", "ap-south-1"),
                ("no_proxy", "127.0.0.1"),
            ])
            .output()
            .unwrap()
    }

    pub fn run(&self, script: &str) -> String {
        let output = self.attempt(script);
        let stdout = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success(), "{script}\n{stdout}\n{}", String::from_utf8_lossy(&output.stderr));
        assert!(!self.folder.join("escaped").exists(), "a name ran as a command");
        stdout.into_owned()
    }

    pub fn json(&self, script: &str) -> Value {
        serde_json::from_str(&self.run(script)).unwrap()
    }

    /// Runs a script, and returns the options of each update-table call that it made.
    pub fn updates(&self, script: &str) -> Vec<String> {
        self.write("calls", "");
        self.run(script);
        let calls = fs::read_to_string(self.folder.join("calls")).unwrap();
        let options = calls.lines().filter_map(|call| call.split_once("update-table ")?.1.split_once(' '));
        options.map(|(_table, options)| options.to_owned()).collect()
    }

    pub fn table(&self, name: &str) -> Value {
        self.json(&format!(
            "aws --region eu-west-1 dynamodb describe-table --table-name={name} --query Table"
        ))
    }

    /// The rows of a `describe-…` call to Application Auto Scaling, sorted.
    pub fn scaling(&self, region: &str, what: &str, query: &str) -> Vec<String> {
        let text = self.run(&format!(
            "aws --region {region} application-autoscaling describe-{what} --service-namespace dynamodb \
             --output text --query '{query}'"
        ));
        let mut rows: Vec<_> = text.lines().map(|row| row.replace('\t', " ")).collect();
        rows.sort();
        rows
    }

    pub fn targets(&self, region: &str) -> Vec<String> {
        let query = "ScalableTargets[].[ResourceId, ScalableDimension, MinCapacity, MaxCapacity]";
        self.scaling(region, "scalable-targets", query)
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        if let Some(moto) = &mut self.moto {
            let _ = moto.kill();
            let _ = moto.wait();
        }
    }
}
